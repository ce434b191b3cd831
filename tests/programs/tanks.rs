// A right solution of tanks. A pile is a list of columns, each from the bottom up.
type Pile = Vec<Vec<i32>>;

fn level_and_flatten(pile: Pile) -> Vec<i32> {
    let mut row = Vec::new();
    for (x, column) in pile.iter().enumerate() {
        for (y, fish) in column.iter().enumerate() {
            let around = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
            let near = around.iter().filter_map(|&(x, y)| pile.get(x)?.get(y));
            row.push(fish + near.map(|other| (other - fish) / 5).sum::<i32>());
        }
    }
    row
}

fn roll(mut floor: Vec<i32>) -> Pile {
    let mut block = vec![vec![floor.remove(0)]];
    while block[0].len() <= floor.len() {
        block = (0..block[0].len())
            .map(|y| [vec![floor.remove(0)], block.iter().rev().map(|old| old[y]).collect()].concat())
            .collect();
    }
    [block, floor.iter().map(|&fish| vec![fish]).collect()].concat()
}

fn fold(pile: Pile) -> Pile {
    (pile.len() / 2..pile.len())
        .map(|x| pile[x].iter().chain(pile[pile.len() - 1 - x].iter().rev()).copied().collect())
        .collect()
}

fn main() {
    let mut text = String::new();
    std::io::Read::read_to_string(&mut std::io::stdin(), &mut text).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut row = numbers[2..].to_vec();
    let mut rounds = 0;
    while row.iter().max().unwrap() - row.iter().min().unwrap() > numbers[1] {
        let least = *row.iter().min().unwrap();
        row = level_and_flatten(roll(row.iter().map(|&fish| fish + (fish == least) as i32).collect()));
        row = level_and_flatten(fold(fold(row.iter().map(|&fish| vec![fish]).collect())));
        rounds += 1;
    }
    // The tests put a mistake here.
    println!("{}", rounds);
}
