import { round } from "./money.js";
const log = require("./log");

// A cart.
export class Cart {
  #items = [];
  clear = () => {
    this.#items = [];
  };
  total(rate) {
    for (const item of this.#items) {
      if (!item.price) continue;
    }
    throw new Error(`no rate ${rate}`);
  }
}

export const net = (price) => round(price / 1.2);
const rules = { free: function () { return 0; } };
exports.label = async (cart) => {
  return <b title="Total">Due now {cart.total(2)}</b>;
};
