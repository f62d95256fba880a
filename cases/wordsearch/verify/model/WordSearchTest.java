import java.util.Scanner;

/** The dialogue with the player. */
public class WordSearchTest {
    /** Plays until the player has had enough. */
    public static void main(String[] args) {
        Scanner keys = new Scanner(System.in);
        int seed = -1;
        while (seed < 1 || seed > 9999) {
            System.out.print("Enter seed: ");
            String typed = keys.nextLine();
            seed = typed.matches("\\d{1,9}") ? Integer.parseInt(typed) : -1;
        }
        WordSearch puzzle = new WordSearch(seed);
        String reply = "y";
        while (reply.equalsIgnoreCase("y")) {
            System.out.println(puzzle.picture(false) + "Enter a word to search for on the word search board:");
            String word = keys.nextLine();
            boolean isFound = puzzle.contains(word);
            if (isFound) {
                System.out.println("'" + word + "' was found on the board!\n" + puzzle.picture(true));
            } else {
                System.out.println("There is no '" + word + "' on the board.");
            }
            System.out.println("-".repeat(56) + "\nDo you want to search for another word? (Y / N)");
            reply = keys.nextLine();
            while (!reply.matches("[yYnN]")) {
                System.out.println("Invalid response. Y / N?");
                reply = keys.nextLine();
            }
        }
        System.out.println("Terminating ...");
    }
}
