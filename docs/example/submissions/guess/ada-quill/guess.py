import random

secret = int(random.random() * 100) + 1
guess = int(input("Your guess? "))
while guess != secret:
    print("Too high!" if guess > secret else "Too low!")
    guess = int(input("Try again: "))
print("That is correct.")
