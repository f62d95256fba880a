# Name: Morgan Example
# Builds a crossword, trying every shared letter in both directions.

SIZE = 20
ACROSS, DOWN = (0, 1), (1, 0)


def cells_of(word, start, step):
    """The cell of each letter."""
    return [(start[0] + step[0] * i, start[1] + step[1] * i) for i in range(len(word))]


def is_inside(cell):
    """Whether a cell is on the grid."""
    row, col = cell
    return 0 <= row < SIZE and 0 <= col < SIZE


def is_clear(grid, word, cells, step):
    """Whether the word would change no letter and make no new word."""
    down, across = step
    before = (cells[0][0] - down, cells[0][1] - across)
    after = (cells[-1][0] + down, cells[-1][1] + across)
    if before in grid or after in grid:
        return False
    for (row, col), letter in zip(cells, word):
        if (row, col) in grid:
            if grid[row, col] != letter or (row + down, col + across) in grid:
                return False
        elif (row - across, col - down) in grid or (row + across, col + down) in grid:
            return False
    return True


def find_cells(grid, word, turn):
    """The cells that the word can go in, or the reason why there are none."""
    if len(word) > SIZE:
        return "reaches outside grid"
    if not grid:
        return cells_of(word, (SIZE // 2, (SIZE - len(word)) // 2), ACROSS)
    reason = "no matching letter"
    for (row, col), letter in list(grid.items()):
        for index in [i for i in range(len(word)) if word[i] == letter]:
            for step in (DOWN, ACROSS):
                cells = cells_of(word, (row - step[0] * index, col - step[1] * index), step)
                if not all(is_inside(cell) for cell in cells):
                    reason = "reaches outside grid"
                elif is_clear(grid, word, cells, step):
                    return cells
                else:
                    reason = "illegal adjacencies"
    return reason


def show(grid):
    """Print the grid."""
    rows = [[" "] * SIZE for _ in range(SIZE)]
    for (row, col), letter in grid.items():
        rows[row][col] = letter
    for number, row in enumerate(rows):
        print("|" + " ".join(row) + "|")


def crossword(L):
    """Make and print a crossword of the words in L."""
    grid = {}
    for turn, word in enumerate(L):
        cells = find_cells(grid, word, turn)
        if isinstance(cells, str):
            print(word, "-", cells)
        else:
            grid.update(zip(cells, word))
    show(grid)


crossword(["lantern", "night", "owl"])
crossword(["compass", "north", "map"])
