/* Runs a command and reads its output to the end, as the app does with its sidecar. */
#include <stdio.h>

int main(int count, char **arguments) {
  FILE *output = count == 2 ? _popen(arguments[1], "r") : NULL;
  if (!output) return 2;
  for (int letter; (letter = fgetc(output)) != EOF;) putchar(letter);
  puts("End of output");
  return _pclose(output);
}
