# crossword assignment by dev placeholder (500000004)


class Puzzle:
    """Keeps the grid and remembers which way each square is already used."""

    def __init__(self, size):
        self.size = size
        self.squares = [[None] * size for _ in range(size)]
        self.ways = {}

    def get(self, row, column):
        if min(row, column) < 0 or max(row, column) >= self.size:
            return None
        return self.squares[row][column]

    def put(self, word, row, column, way):
        """Writes a word without checking it."""
        for character in word:
            self.squares[row][column] = character
            self.ways.setdefault((row, column), set()).add(way)
            if way == "H":
                column += 1
            else:
                row += 1

    def check(self, word, row, column, way):
        """Raises ValueError if the word can't go there."""
        down, right = int(way == "V"), int(way == "H")
        if min(row, column) < 0 or (row if down else column) + len(word) > self.size:
            raise ValueError("reaches outside grid")
        around = [self.get(row - down, column - right)]
        for character in word:
            here = self.get(row, column)
            if here is None:
                around += [self.get(row + right, column + down), self.get(row - right, column - down)]
            elif here != character or way in self.ways[row, column]:
                raise ValueError("illegal adjacencies")
            row, column = row + down, column + right
        if any(around) or self.get(row, column):
            raise ValueError("illegal adjacencies")

    def add(self, word):
        """Tries all the spots, and says so if none works."""
        spots = [] if self.ways else [(self.size // 2, (self.size - len(word)) // 2, "H")]
        for row, column in self.ways:
            hits = [i for i in range(len(word)) if word[i] == self.squares[row][column]]
            spots += [(row, column - i, "H") for i in hits] + [(row - i, column, "V") for i in hits]
        trouble = "no matching letter"
        for spot in spots:
            try:
                self.check(word, *spot)
            except ValueError as error:
                trouble = error
            else:
                return self.put(word, *spot)
        print("could not add {} ({})".format(word, trouble))

    def __str__(self):
        return "\n".join("".join("[{}]".format(square or " ") for square in row) for row in self.squares)


def crossword(L):
    """Returns the finished puzzle as a string."""
    result = Puzzle(20)
    for word in L:
        result.add(word)
    return str(result)


def main():
    print(crossword("keyboard mouse monitor cable router".split()))
    print()
    print(crossword("saxophone piano oboe harp violin drum".split()))


main()
