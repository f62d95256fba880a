package lab2;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/*
 * Cléo Mock
 * The “view”: all of the reading and printing.
 */
public class WordSearchTest
{
	// the keyboard
	private static BufferedReader console = new BufferedReader(new InputStreamReader(System.in));

	/**
	 * @return what the user typed after the question
	 */
	private static String ask(String question) throws IOException
	{
		System.out.print(question);
		return console.readLine().strip();
	}

	/**
	 * @param args not used
	 */
	public static void main(String[] args) throws IOException
	{
		String typed = ask("Enter seed: ");
		while (!typed.matches("0*[1-9]\\d{0,3}"))
		{
			typed = ask("That seed is out of range.\nEnter seed: ");
		}
		WordSearch model = new WordSearch(Long.parseLong(typed));

		while (true)
		{
			String target = ask(model.picture() + "Enter a word to search for on the word search board:\n");
			String marked = model.locate(target);
			System.out.print("'" + target + "' was ");
			System.out.print(marked == null ? "not found on the board!\n" : "found on the board!\n" + marked);
			System.out.println("--------------------------------------------------------");

			typed = ask("Do you want to search for another word? (Y / N)\n");
			while (!typed.matches("[YyNn]"))
			{
				typed = ask("Invalid response. Y / N?\n");
			}
			if (typed.equalsIgnoreCase("N"))
			{
				System.out.println("Terminating ...");
				System.exit(0);
			}
		}
	}
}
