#!/usr/bin/env python3
# -*- coding: utf-8 -*-
"""
Created on a rainy Tuesday

@author: Cléo Mock
"""

N = 20
puzzle = [["." for x in range(N)] for y in range(N)]


# swaps rows and columns, so that "down" can be handled as "across"
def flip():
	for y in range(N):
		for x in range(y):
			puzzle[y][x], puzzle[x][y] = puzzle[x][y], puzzle[y][x]


def taken(y, x):
	return y in range(N) and x in range(N) and puzzle[y][x] != "."


# how many letters the word shares when it starts at (y, x); -1 if it is not allowed there
def shared(word, y, x):
	if taken(y, x - 1) or taken(y, x + len(word)):
		return -1
	total = 0
	for letter in word:
		if puzzle[y][x] == letter and not taken(y, x + 1):
			total += 1
		elif taken(y, x) or taken(y - 1, x) or taken(y + 1, x):
			return -1
		x += 1
	return total


# writes the word in the first row where it crosses something
def slide(word):
	for y in range(N):
		if not set(word) & set(puzzle[y]):
			continue
		for x in range(N - len(word) + 1):
			if shared(word, y, x) > 0:
				puzzle[y][x:x + len(word)] = list(word)
				return True
	return False


# works out what to say about a word that was left out
def complain(word):
	used = {letter for line in puzzle for letter in line}
	if len(word) > N:
		print("'%s' reaches outside grid" % word)
	elif used.isdisjoint(word):
		print("'%s' has no matching letter" % word)
	else:
		print("'%s' has illegal adjacencies or reaches outside grid" % word)


# prints the puzzle with numbers along the top and the side
def display():
	print("   " + " ".join(str(x % 10) for x in range(N)))
	for y, line in enumerate(puzzle):
		print(str(y).rjust(2), " ".join(line))


def crossword(L):
	# wipe whatever the last test left
	for line in puzzle:
		line[:] = "." * N
	started = False
	while L:
		word = L.pop(0).upper()
		if not started and len(word) <= N:
			left = (N - len(word)) // 2
			puzzle[9][left:left + len(word)] = list(word)
			started = True
			continue
		flip()
		done = slide(word)
		flip()
		if not (done or slide(word)):
			complain(word)
	display()


fruit = ["watermelon", "mango", "lemon", "grape", "kiwi", "fig"]
tools = ["screwdriver", "wrench", "drill", "saw", "pliers", "axe"]
crossword(fruit)
print()
crossword(tools)
