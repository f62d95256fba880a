import java.util.*;

// Ben Sample
// Holds the board and does the searching
public class WordSearch {
  char[][] grid; // the letters
  boolean[][] used; // true where the word has been

  // sets up a new board
  public WordSearch(int seed) {
    grid = new char[4][4];
    used = new boolean[4][4];
    Random r = new Random(seed);
    for (int i = 0; i < 4; i++)
      for (int j = 0; j < 4; j++)
        grid[i][j] = (char) (r.nextInt(26) + 65);
  }

  // sets everything back to not used
  public void reset() {
    for (int i = 0; i < 4; i++)
      Arrays.fill(used[i], false);
  }

  // tries every square as the start
  public boolean search(String w) {
    boolean found = false;
    for (int i = 0; i < 4 && !found; i++)
      for (int j = 0; j < 4 && !found; j++)
        found = look(w.toUpperCase(), i, j);
    return found;
  }

  // the recursive part: up, down, left, right
  public boolean look(String w, int i, int j) {
    if (w.length() == 0) return true;
    if (i == -1 || i == 4 || j == -1 || j == 4) return false;
    if (used[i][j] == true || grid[i][j] != w.charAt(0)) return false;
    used[i][j] = true;
    String rest = w.substring(1);
    used[i][j] = look(rest, i - 1, j) || look(rest, i + 1, j)
        || look(rest, i, j - 1) || look(rest, i, j + 1);
    return used[i][j];
  }

  // one square of the board as text
  public String square(int i, int j) {
    if (used[i][j])
      return "|<" + grid[i][j] + ">|";
    else
      return "| " + grid[i][j] + " |";
  }
}
