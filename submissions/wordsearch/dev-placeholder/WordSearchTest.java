import java.util.Scanner;

/** Console front end (dev placeholder). */
public class WordSearchTest {
   /** Reads the next line that the player types. */
   static String input(String prompt) {
      System.out.print(prompt + " ");
      return new Scanner(System.in).nextLine();
   }

   /** Gets a seed, starting over if it is no good. */
   static int chooseSeed() {
      try {
         int number = Integer.valueOf(input("Pick a seed (1-9999):"));
         if (number > 0 && number < 10000) {
            return number;
         }
      } catch (NumberFormatException e) {
         System.out.println("Digits only, please.");
      }
      return chooseSeed();
   }

   /** Starts the game. */
   public static void main(String[] args) {
      var board = new WordSearch(chooseSeed());
      String choice;
      do {
         System.out.println(board.render(false));
         String guess = input("Which word should I look for?");
         System.out.println(board.has(guess) ? "Found " + guess + "!\n" + board.render(true) : guess + " was not found.");
         do {
            choice = input("Search for another word? (y/n)").toLowerCase();
         } while (!choice.equals("y") && !choice.equals("n"));
      } while (choice.equals("y"));
      System.out.println("Bye!");
   }
}
