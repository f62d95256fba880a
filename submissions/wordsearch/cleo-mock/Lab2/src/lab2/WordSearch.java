package lab2;

import java.util.Random;

/*
 * Cléo Mock
 * The “model”: a board with a frame of blanks around it, so the search can't fall off.
 */
public class WordSearch
{
	// where the eight neighbours are, clockwise from the top
	private static final int[] ROW_STEP = { -1, -1, 0, 1, 1, 1, 0, -1 };
	private static final int[] COL_STEP = { 0, 1, 1, 1, 0, -1, -1, -1 };

	// a letter is made lower case while it is part of the word
	private char[][] tiles = new char[6][6];

	/**
	 * @param seed decides the letters (27 is what gives the board in the handout)
	 */
	public WordSearch(long seed)
	{
		Random dice = new Random(seed);
		int count = 0;
		while (count < 16)
		{
			tiles[1 + count / 4][1 + count % 4] = (char) (dice.nextInt(27) + 65);
			count++;
		}
	}

	/**
	 * @return the board with the word marked, or null if it is not there
	 */
	public String locate(String target)
	{
		char[] wanted = target.toUpperCase().toCharArray();
		for (int start = 0; start < 36; start++)
		{
			if (wanted.length > 0 && walk(wanted, 0, start / 6, start % 6))
			{
				return picture();
			}
		}
		return null;
	}

	/**
	 * @return true if the letters from position on can be spelled from this tile
	 */
	private boolean walk(char[] wanted, int position, int y, int x)
	{
		if (tiles[y][x] != wanted[position])
		{
			return false;
		}
		tiles[y][x] += 32;
		boolean success = position + 1 == wanted.length;
		for (int way = 0; way < ROW_STEP.length && !success; way++)
		{
			success = walk(wanted, position + 1, y + ROW_STEP[way], x + COL_STEP[way]);
		}
		if (!success)
		{
			tiles[y][x] -= 32;
		}
		return success;
	}

	/**
	 * @return the drawing of the board (this also clears the marks)
	 */
	public String picture()
	{
		StringBuffer out = new StringBuffer();
		for (int y = 1; y <= 4; y++)
		{
			out.append("+---+ +---+ +---+ +---+\n");
			for (int x = 1; x <= 4; x++)
			{
				if (tiles[y][x] >= 'a')
				{
					tiles[y][x] -= 32;
					out.append("|<" + tiles[y][x] + ">| ");
				}
				else
				{
					out.append("| " + tiles[y][x] + " | ");
				}
			}
			out.append("\n+---+ +---+ +---+ +---+\n");
		}
		return out.toString();
	}
}
