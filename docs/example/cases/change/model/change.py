"""Says how few coins make up each amount, until the amount is 0."""

from typing import List


def coins(cents: int) -> List[int]:
    """The fewest coins that make the amount, largest first."""
    chosen = []
    for coin in (25, 10, 5, 1):
        while cents >= coin:
            chosen.append(coin)
            cents -= coin
    return chosen


def main() -> None:
    while True:
        cents = int(input("Amount in cents: "))
        if cents == 0:
            break
        if cents < 0:
            print("The amount cannot be negative.")
        else:
            print("Coins needed:", len(coins(cents)))


if __name__ == "__main__":
    main()
