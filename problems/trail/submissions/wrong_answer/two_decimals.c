// Prints too few digits.
#include <math.h>
#include <stdio.h>

int main(void) {
  int n, x, y, lastX = 0, lastY = 0;
  double length = 0;
  if (scanf("%d", &n) != 1) return 1;
  for (int i = 0; i < n; i++) {
    if (scanf("%d %d", &x, &y) != 2) return 1;
    int dx = x - lastX, dy = y - lastY;
    if (i > 0) length += hypot(dx, dy);
    lastX = x;
    lastY = y;
  }
  printf("%.2f\n", length);
  return 0;
}
