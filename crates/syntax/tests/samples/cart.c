#include <stdio.h>
#define NET(price) ((price) / 1.2)

typedef struct { int price; } item;
struct cart { item *items; int size; };
static int rate = 20;
int total(struct cart *cart);

/* A cart. */
int total(struct cart *cart) {
  int sum = 0;
  for (int i = 0; i < cart->size; i++) {
    if (!cart->items) goto fail;
  }
  return sum;
fail:
  puts("no items");
}

static char **names(void) { return NULL; }
