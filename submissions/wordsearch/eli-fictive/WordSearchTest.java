import java.util.Scanner;
public class WordSearchTest {
static WordSearch WS = new WordSearch();
static void Show() {
String Line = "+---+ +---+ +---+ +---+";
for (int a = 0; a < 4; a++) {
String Middle = "";
for (int b = 0; b < 4; b++) {
if (WS.Marks[a][b] == 1) { Middle += "|<" + WS.The_Board[a][b] + ">| "; }
else { Middle += "| " + WS.The_Board[a][b] + " | "; }
WS.Marks[a][b] = 0;
}
System.out.println(Line + "\n" + Middle + "\n" + Line);
}
}
public static void main(String[] args) {
    Scanner Input = new Scanner(System.in);
  System.out.print("Enter seed: ");
  String S = Input.nextLine();
      while (!S.matches("\\d\\d?\\d?\\d?") || Integer.parseInt(S) == 0) {
      System.out.print("Bad seed\nEnter seed: ");
      S = Input.nextLine();
      }
  WS.Fill_Board(Integer.parseInt(S));
  int Go = 1;
while (Go == 1) {
Show();
System.out.println("Enter a word to search for on the word search board:");
S = Input.nextLine();
if (WS.Find_Word(S)) { System.out.println("'" + S + "' was found on the board!"); Show(); }
else { System.out.println("'" + S + "' was not found on the board!"); }
System.out.println("--------------------------------------------------------");
System.out.println("Do you want to search for another word? (Y / N)");
Go = -1;
while (Go == -1) {
S = Input.nextLine();
if (S.equals("y") || S.equals("Y")) { Go = 1; }
else if (S.equals("n") || S.equals("N")) { Go = 0; }
else { System.out.println("Invalid response. Y / N?"); }
}
}
System.out.println("Terminating ...");
}
}
