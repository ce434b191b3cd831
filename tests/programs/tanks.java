import java.util.*;

/** A right solution of tanks. A pile is a list of columns, each from the bottom up. */
public class Main {
    static List<List<Integer>> levelAndFlatten(List<List<Integer>> pile) {
        List<List<Integer>> flat = new ArrayList<>();
        for (int x = 0; x < pile.size(); x++) {
            for (int y = 0; y < pile.get(x).size(); y++) {
                int held = pile.get(x).get(y);
                for (int[] at : new int[][] {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
                    if (at[0] >= 0 && at[0] < pile.size() && at[1] >= 0 && at[1] < pile.get(at[0]).size()) {
                        held += (pile.get(at[0]).get(at[1]) - pile.get(x).get(y)) / 5;
                    }
                }
                flat.add(new ArrayList<>(List.of(held)));
            }
        }
        return flat;
    }

    static List<List<Integer>> roll(List<List<Integer>> pile) {
        for (int width = 1; width + pile.get(0).size() <= pile.size();) {
            int height = pile.get(0).size();
            for (int tank = width * height - 1; tank >= 0; tank--) {
                pile.get(width + tank % height).add(pile.get(tank / height).get(tank % height));
            }
            pile.subList(0, width).clear();
            width = height;
        }
        return pile;
    }

    static List<List<Integer>> fold(List<List<Integer>> pile) {
        for (int x = 0; x < pile.size() / 2; x++) {
            Collections.reverse(pile.get(x));
            pile.get(pile.size() - 1 - x).addAll(pile.get(x));
        }
        return pile.subList(pile.size() / 2, pile.size());
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        int count = input.nextInt(), tolerance = input.nextInt(), rounds = 0;
        List<List<Integer>> row = new ArrayList<>();
        while (row.size() < count) {
            row.add(new ArrayList<>(List.of(input.nextInt())));
        }
        for (;; rounds++) {
            IntSummaryStatistics fish = new IntSummaryStatistics();
            for (List<Integer> tank : row) {
                fish.accept(tank.get(0));
            }
            if (fish.getMax() - fish.getMin() <= tolerance) {
                break;
            }
            for (List<Integer> tank : row) {
                tank.set(0, Math.max(tank.get(0), fish.getMin() + 1));
            }
            row = levelAndFlatten(fold(fold(levelAndFlatten(roll(row)))));
        }
        // The tests put a mistake here.
        System.out.println(rounds);
    }
}
