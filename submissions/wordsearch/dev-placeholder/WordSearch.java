import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** Word search board (dev placeholder). */
class WordSearch {
   /** All sixteen letters, row after row. */
   private String letters = "";
   /** Positions of the last word that was found. */
   private Set<Integer> answer = Set.of();

   /** Rolls the letters. */
   WordSearch(int seed) {
      Random random = new Random(seed);
      while (letters.length() != 16) {
         letters += (char) (65 + random.nextInt(26));
      }
   }

   /** Looks for a word from every position. */
   boolean has(String guess) {
      return IntStream.range(0, 16).anyMatch(first -> spell(guess.toUpperCase(), first, Set.of()));
   }

   /** Each call gets its own copy of the positions so far, so nothing has to be undone. */
   private boolean spell(String guess, int position, Set<Integer> soFar) {
      if (soFar.contains(position) || !guess.startsWith("" + letters.charAt(position), soFar.size())) {
         return false;
      }
      Set<Integer> longer = new HashSet<>(soFar);
      longer.add(position);
      if (longer.size() == guess.length()) {
         answer = longer;
         return true;
      }
      return IntStream.range(0, 16)
            .filter(next -> Math.hypot(next / 4 - position / 4, next % 4 - position % 4) < 2)
            .anyMatch(next -> spell(guess, next, longer));
   }

   /** The board as text. */
   String render(boolean showAnswer) {
      String text = "";
      for (int position = 0; position < 16; position++) {
         char letter = letters.charAt(position);
         text += showAnswer && answer.contains(position) ? "<" + letter + ">" : " " + letter + " ";
         text += position % 4 == 3 ? "\n" : " ";
      }
      return text;
   }
}
