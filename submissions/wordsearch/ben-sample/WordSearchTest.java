import java.util.*;

// Ben Sample
// Talks to the user
public class WordSearchTest {
  // prints all 16 squares
  static void printBoard(WordSearch ws) {
    for (int i = 0; i < 4; i++) {
      System.out.println("+---+ +---+ +---+ +---+");
      for (int j = 0; j < 4; j++)
        System.out.print(ws.square(i, j) + " ");
      System.out.println();
      System.out.println("+---+ +---+ +---+ +---+");
    }
  }

  public static void main(String[] args) {
    Scanner scan = new Scanner(System.in);
    int seed = 0;
    // get the seed
    while (seed < 1 || seed > 9999) {
      System.out.print("Enter seed: ");
      if (scan.hasNextInt())
        seed = scan.nextInt();
      else
        scan.next();
    }
    WordSearch ws = new WordSearch(seed);
    String answer = "y";
    // main loop
    while (answer.equals("y")) {
      ws.reset();
      printBoard(ws);
      System.out.println("Enter a word to search for on the word search board:");
      String w = scan.next();
      if (ws.search(w)) {
        System.out.println("\n'" + w + "' was found on the board!");
        printBoard(ws);
      } else
        System.out.println("\nSorry, '" + w + "' was not found.");
      System.out.println("--------------------------------------------------------");
      System.out.println("Do you want to search for another word? (Y / N)");
      answer = scan.next().toLowerCase();
      while (!(answer.equals("y") || answer.equals("n"))) {
        System.out.println("Invalid response. Y / N?");
        answer = scan.next().toLowerCase();
      }
    }
    System.out.println("Terminating ...");
    scan.close();
  }
}
