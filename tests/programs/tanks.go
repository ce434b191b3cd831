// A right solution of tanks. A pile is a list of columns, each from the bottom up.
package main

import (
	"fmt"
	"sort"
)

func levelAndFlatten(pile [][]int) (flat [][]int) {
	for x, column := range pile {
		for y, fish := range column {
			held := fish
			for _, at := range [][2]int{{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}} {
				if at[0] >= 0 && at[0] < len(pile) && at[1] >= 0 && at[1] < len(pile[at[0]]) {
					held += (pile[at[0]][at[1]] - fish) / 5
				}
			}
			flat = append(flat, []int{held})
		}
	}
	return flat
}

func roll(pile [][]int) [][]int {
	for width := 1; width+len(pile[0]) <= len(pile); {
		height := len(pile[0])
		for x := width - 1; x >= 0; x-- {
			for y, fish := range pile[x] {
				pile[width+y] = append(pile[width+y], fish)
			}
		}
		pile, width = pile[width:], height
	}
	return pile
}

func fold(pile [][]int) [][]int {
	for x, column := range pile[:len(pile)/2] {
		for y := len(column) - 1; y >= 0; y-- {
			pile[len(pile)-1-x] = append(pile[len(pile)-1-x], column[y])
		}
	}
	return pile[len(pile)/2:]
}

func main() {
	var count, tolerance, rounds int
	fmt.Scan(&count, &tolerance)
	row := make([][]int, count)
	for x := range row {
		row[x] = []int{0}
		fmt.Scan(&row[x][0])
	}
	for ; ; rounds++ {
		sorted := append([][]int{}, row...)
		sort.Slice(sorted, func(a, b int) bool { return sorted[a][0] < sorted[b][0] })
		least := sorted[0][0]
		if sorted[count-1][0]-least <= tolerance {
			break
		}
		for _, tank := range row {
			if tank[0] == least {
				tank[0]++
			}
		}
		row = levelAndFlatten(fold(fold(levelAndFlatten(roll(row)))))
	}
	// The tests put a mistake here.
	fmt.Println(rounds)
}
