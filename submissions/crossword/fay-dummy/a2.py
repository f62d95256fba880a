import sys

__author__ = "Fay Dummy"

BLANK = "0"


def is_free(matrix, r, c):
    if r < 0 or c < 0:
        return True
    return matrix[r][c] == BLANK


def can_go(matrix, word, r, c, direction):
    # STEP 1: list the squares that the word needs, with one more at each end
    if direction == "down":
        squares = [(r + i, c) for i in range(-1, len(word) + 1)]
    else:
        squares = [(r, c + i) for i in range(-1, len(word) + 1)]
    # STEP 2: the two ends have to be free
    if r < 0 or c < 0 or not is_free(matrix, *squares[0]) or not is_free(matrix, *squares[-1]):
        return False
    # STEP 3: go through the middle
    index = 1
    for letter in word:
        y, x = squares[index]
        index += 1
        if matrix[y][x] == letter and is_free(matrix, *squares[index]):
            continue
        if direction == "down":
            fine = is_free(matrix, y, x - 1) and is_free(matrix, y, x + 1)
        else:
            fine = is_free(matrix, y - 1, x) and is_free(matrix, y + 1, x)
        if not fine or not is_free(matrix, y, x):
            return False
    return True


def crossword(L):
    # The first word goes in the top left corner and the others hang off it
    matrix = [list(BLANK * 20) for i in range(20)]
    for i, letter in enumerate(L[0]):
        matrix[0][i] = letter
    for word in L[1:]:
        choices = []
        for r in range(20):
            for c in range(20):
                if matrix[r][c] in word:
                    for i in range(len(word)):
                        if word[i] == matrix[r][c]:
                            choices.append((r - i, c, "down"))
                            choices.append((r, c - i, "across"))
        good = [choice for choice in choices if can_go(matrix, word, *choice)]
        if len(good) == 0:
            print("A word did not fit!")
            continue
        r, c, direction = good[0]
        for i, letter in enumerate(word):
            if direction == "down":
                matrix[r + i][c] = letter
            else:
                matrix[r][c + i] = letter
    for row in matrix:
        print(row)


crossword(["garden", "grass", "daisy", "nettle", "seed"])
print("=" * 30)
crossword(["castle", "crown", "tower", "king", "moat"])
sys.exit()
