import type { Item } from "./item";

interface Priced { price: number }
type Rate = 0 | 1;
enum State { Open = "open" }

// A cart.
export abstract class Cart<T extends Item> {
  private clear = (): void => {
    this.items = <T[]>[];
  };
  constructor(private items: T[]) {}
  total(rate?: Rate): number {
    while (rate!) break;
    return this.items.length as number;
  }
}

export default function (): never {
  throw new Error("no cart");
}
