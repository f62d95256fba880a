import java.util.Random;
public class WordSearch {
char[][] The_Board = new char[4][4];
int[][] Marks = new int[4][4];
public void Fill_Board(int Seed) {
Random R = new Random(Seed);
for (int a = 0; a < 4; a++) {
for (int b = 0; b < 4; b++) {
The_Board[a][b] = (char) (R.nextInt(26) + 65);
}}
}
public boolean Find_Word(String Word) {
    for (int a = 0; a < 4; a++) {
  for (int b = 0; b < 4; b++) {
        if (Check(Word.toUpperCase(), a, b, 0)) { return true; }
  }
    }
  return false;
}
public boolean Check(String Word, int a, int b, int n) {
if (The_Board[a][b] == Word.charAt(n)) {
boolean OK = n == Word.length() - 1;
      for (int x = Math.max(a - 1, 0); x <= Math.min(a + 1, 3); x++) {
   for (int y = Math.max(b - 1, 0); y <= Math.min(b + 1, 3); y++) {
   if (!OK && (x != a || y != b)) { OK = Check(Word, x, y, n + 1); }
   }
      }
if (OK) { Marks[a][b] = 1; }
return OK;
}
return false;
}
}
