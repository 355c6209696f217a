#include <stdio.h>
#define getch() getchar()
#define _getch() getchar()
#define getche() getchar()
#define clrscr() ((void)0)
