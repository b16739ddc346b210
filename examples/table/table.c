/* Prints a file of comma-separated values as a table. Numbers go right, and are added up. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = 50, COLUMNS = 20, WIDTH = 200, SHOWN = 12 };

static char cells[ROWS][COLUMNS][WIDTH];
static int rows, columns;

static void reject(const char *why) {
  fprintf(stderr, "not a table: %s\n", why);
  exit(2);
}

static void append(char *cell, int c) {
  size_t length = strlen(cell);
  if (length + 2 > WIDTH)
    reject("a cell is too long");
  cell[length] = (char)c;
}

static int read_quoted(FILE *in, char *cell) {
  for (;;) {
    int c = getc(in);
    if (c == EOF)
      reject("a quote is not closed");
    if (c == '"') {
      c = getc(in);
      if (c != '"')
        return c;
    }
    if (c == '\n')
      c = ' ';
    append(cell, c);
  }
}

static int read_cell(FILE *in, char *cell) {
  int c = getc(in);
  while (c == ' ')
    c = getc(in);
  if (c == '"')
    return read_quoted(in, cell);
  for (; c != ',' && c != '\n' && c != EOF; c = getc(in))
    append(cell, c);
  for (size_t end = strlen(cell); end > 0 && cell[end - 1] == ' '; end--)
    cell[end - 1] = 0;
  return c;
}

static void read_table(FILE *in) {
  for (int column = 0, c = 0; c != EOF;) {
    if (rows == ROWS || column == COLUMNS)
      reject("it is too large");
    c = read_cell(in, cells[rows][column++]);
    if (c != ',' && c != '\n' && c != EOF)
      reject("text follows a quote");
    if (column > columns)
      columns = column;
    if (c != ',') {
      if (column > 1 || cells[rows][0][0])
        rows++;
      column = 0;
    }
  }
}

/* In hundredths. */
static int read_number(const char *cell, long *number) {
  int sign = 1, digits = 0;
  *number = 0;
  if (*cell == '-') {
    sign = -1;
    cell++;
  }
  for (; isdigit((unsigned char)*cell) && digits < 9; cell++, digits++)
    *number = 10 * *number + 100 * (*cell - '0');
  if (*cell == '.') {
    cell++;
    for (int worth = 10; isdigit((unsigned char)*cell); cell++, worth /= 10)
      *number += worth * (*cell - '0');
  }
  if (*cell == '%') {
    *number /= 100;
    cell++;
  }
  *number *= sign;
  return digits > 0 && *cell == 0;
}

static void print_number(long number) {
  char text[40];
  if (number % 100 == 0)
    sprintf(text, "%ld", number / 100);
  else if (number < 0)
    sprintf(text, "(%ld.%02ld)", -number / 100, -number % 100);
  else
    sprintf(text, "%ld.%02ld", number / 100, number % 100);
  printf("%*s |", SHOWN, text);
}

static void print_text(const char *cell) {
  if (strlen(cell) > SHOWN)
    printf("%.*s... |", SHOWN - 3, cell);
  else if (*cell == 0)
    printf("%-*s |", SHOWN, "-");
  else
    printf("%-*s |", SHOWN, cell);
}

int main(int argc, char **argv) {
  long totals[COLUMNS] = {0}, number;
  FILE *in = argc > 1 ? fopen(argv[1], "rb") : NULL;
  if (!in)
    reject("there is no file");
  read_table(in);
  for (int row = 0; row < rows; row++, puts(""))
    for (int column = 0; column < columns; column++)
      if (read_number(cells[row][column], &number)) {
        totals[column] += number;
        print_number(number);
      } else {
        print_text(cells[row][column]);
      }
  for (int column = 0; column < columns && rows > 1; column++)
    print_number(totals[column]);
  return 0;
}
