'''
Ben Sample, 500000002
Assignment 2
I followed the hint: one word across, the next one down, and so on.
Thanks to my lab TA for helping me with the edges of the board.
'''

def makeBoard():
    # 22 x 22, so there is a spare ring of blanks around the real board
    board = []
    for i in range(22):
        board.append([' '] * 22)
    return board

def printBoard(board):
    # the spare ring is not printed
    print('_' * 22)
    for i in range(1, 21):
        line = ''
        for j in range(1, 21):
            line = line + board[i][j]
        print('|' + line + '|')
    print('-' * 22)

def checkHorizontal(board, word, row, col):
    # gives 'ok' or what is wrong
    if col < 1 or col + len(word) > 21:
        return 'reaches outside grid'
    if board[row][col - 1] != ' ' or board[row][col + len(word)] != ' ':
        return 'illegal adjacencies'
    for k in range(len(word)):
        spot = board[row][col + k]
        if spot == ' ':
            if board[row - 1][col + k] != ' ' or board[row + 1][col + k] != ' ':
                return 'illegal adjacencies'
        elif spot != word[k] or board[row][col + k + 1] != ' ':
            return 'illegal adjacencies'
    return 'ok'

def checkVertical(board, word, row, col):
    # same as checkHorizontal but going down
    if row < 1 or row + len(word) > 21:
        return 'reaches outside grid'
    if board[row - 1][col] != ' ' or board[row + len(word)][col] != ' ':
        return 'illegal adjacencies'
    for k in range(len(word)):
        spot = board[row + k][col]
        if spot == ' ':
            if board[row + k][col - 1] != ' ' or board[row + k][col + 1] != ' ':
                return 'illegal adjacencies'
        elif spot != word[k] or board[row + k + 1][col] != ' ':
            return 'illegal adjacencies'
    return 'ok'

def addWord(board, word, vertical):
    # looks at every square for a letter of the word
    message = 'no matching letter'
    for i in range(1, 21):
        for j in range(1, 21):
            for k in range(len(word)):
                if board[i][j] == word[k]:
                    if vertical:
                        message = checkVertical(board, word, i - k, j)
                    else:
                        message = checkHorizontal(board, word, i, j - k)
                    if message == 'ok':
                        for n in range(len(word)):
                            if vertical:
                                board[i - k + n][j] = word[n]
                            else:
                                board[i][j - k + n] = word[n]
                        return message
    return message

def crossword(L):
    # first word in the middle, then take turns
    board = makeBoard()
    count = 0
    for word in L:
        if len(word) > 20:
            message = 'reaches outside grid'
        elif count == 0:
            start = 1 + (20 - len(word)) // 2
            for n in range(len(word)):
                board[11][start + n] = word[n]
            message = 'ok'
        else:
            message = addWord(board, word, count % 2 == 1)
        if message == 'ok':
            count = count + 1
        else:
            print(word, '-', message)
    printBoard(board)

print('Test 1')
crossword(['hippopotamus', 'horse', 'otter', 'mouse', 'tiger'])
print('Test 2')
crossword(['addle', 'apple', 'clowning', 'incline', 'plan', 'burr'])
