title: Guess the number
main: guess.py
options: { ignoreCase: true }
