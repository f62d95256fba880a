import java.util.Scanner;

/**
 * Author: Fay Dummy
 * Driver for the WordSearch class.
 */
public class WordSearchTest {

    static final String BORDER = "+---+ +---+ +---+ +---+"; // above and below each row

    // Entry point
    public static void main(String[] args) {
        Scanner userInput = new Scanner(System.in);
        int seedValue;
        do {
            System.out.print("Enter seed: ");
            String digits = userInput.nextLine();
            seedValue = digits.matches("\\d{1,5}") ? Integer.parseInt(digits) : 0;
        } while (seedValue <= 0 || seedValue >= 10000);

        WordSearch finder = new WordSearch(seedValue);
        String response = "Y";
        while (!response.equalsIgnoreCase("N")) {
            if (response.equalsIgnoreCase("Y")) {
                displayBoard(finder, "");
                System.out.println("Enter a word to search for on the word search board:");
                String userWord = userInput.nextLine();
                String route = finder.findRoute(userWord);
                if (route != null) {
                    System.out.println("'" + userWord + "' was found on the board!");
                    displayBoard(finder, route);
                } else {
                    System.out.println("'" + userWord + "' is not on the board.");
                }
                System.out.println("--------------------------------------------------------");
                System.out.println("Do you want to search for another word? (Y / N)");
            } else {
                System.out.println("Invalid response. Y / N?");
            }
            response = userInput.nextLine();
        }
        System.out.println("Terminating ...");
    }

    // Prints the board and marks the cells on the route
    public static void displayBoard(WordSearch finder, String route) {
        for (int index = 0; index < 16; ++index) {
            if (index % 4 == 0) {
                System.out.println(BORDER);
            }
            System.out.printf(route.indexOf(index) >= 0 ? "|<%s>| " : "| %s | ", finder.getCell(index));
            if (index % 4 == 3) {
                System.out.println("\n" + BORDER);
            }
        }
    }
}
