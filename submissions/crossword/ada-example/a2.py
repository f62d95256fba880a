# Name: Ada Example
# Assignment 2: lays a list of words out as a crossword on a 20 x 20 grid.

SIZE = 20
EMPTY = " "
ACROSS = (0, 1)
DOWN = (1, 0)


def cells_for(word, start, step):
    """Return the (row, column) of each letter of a word."""
    return [(start[0] + n * step[0], start[1] + n * step[1]) for n in range(len(word))]


def creates_new_words(letters, word, cells, step):
    """Return True if the word would change a letter, or touch one that it does not cross."""
    before = (cells[0][0] - step[0], cells[0][1] - step[1])
    after = (cells[-1][0] + step[0], cells[-1][1] + step[1])
    if before in letters or after in letters:
        return True
    for (row, col), letter in zip(cells, word):
        if (row, col) in letters:
            # Two filled cells in a row belong to a word that runs the same way.
            if letters[row, col] != letter or (row + step[0], col + step[1]) in letters:
                return True
        elif (row + step[1], col + step[0]) in letters or (row - step[1], col - step[0]) in letters:
            return True
    return False


def crossings(letters, word):
    """Return every (cells, step) that lays the word through a letter already placed."""
    options = []
    for (row, col), letter in sorted(letters.items()):
        for offset, candidate in enumerate(word):
            if candidate == letter:
                options.append((cells_for(word, (row - offset, col), DOWN), DOWN))
                options.append((cells_for(word, (row, col - offset), ACROSS), ACROSS))
    return options


def try_word(letters, word):
    """Place the word if it fits anywhere. Return "" if it did, or else why not."""
    if len(word) > SIZE:
        return "reaches outside grid"
    if letters:
        options = crossings(letters, word)
    else:
        options = [(cells_for(word, (SIZE // 2, (SIZE - len(word)) // 2), ACROSS), ACROSS)]
    if not options:
        return "no matching letter"
    excuse = "illegal adjacencies"
    for cells, step in options:
        if creates_new_words(letters, word, cells, step):
            continue
        if all(0 <= row < SIZE and 0 <= col < SIZE for row, col in cells):
            letters.update(zip(cells, word))
            return ""
        excuse = "reaches outside grid"
    return excuse


def crossword(L):
    """Build a crossword from the words in L, in order, and print it."""
    letters = {}
    for word in L:
        excuse = try_word(letters, word)
        if excuse:
            print(f"Skipped {word}: {excuse}")
    matrix = [[letters.get((row, col), EMPTY) for col in range(SIZE)] for row in range(SIZE)]
    edge = "+" + "-" * (2 * SIZE + 1) + "+"
    print(edge)
    for row in matrix:
        print("|", *row, "|")
    print(edge)


if __name__ == "__main__":
    crossword(["addle", "apple", "clowning", "incline", "plan", "burr"])
    crossword(["telescope", "comet", "planet", "orbit", "star", "sky", "fuzz"])
