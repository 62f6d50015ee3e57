/* hold FILE SHARING keeps the file open until its standard input ends, as a paint program or a virus scanner would. */

#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

int main(int count, char** words) {
    if (count != 3) return 2;
    if (CreateFileA(words[1], GENERIC_READ, atoi(words[2]), NULL, OPEN_EXISTING, 0, NULL) == INVALID_HANDLE_VALUE) return 1;
    puts("held");
    fflush(stdout);
    getchar();
    return 0;
}
