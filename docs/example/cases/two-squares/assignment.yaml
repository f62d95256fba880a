title: A sum of two squares
judge: ./judge.mjs
main: squares.py
