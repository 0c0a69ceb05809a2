import { memo } from "react";

// A cart.
export const Cart = memo(({ items }: Props) => {
  const clear = useCallback(() => items.splice(0), [items]);
  if (items.length === 0) {
    return <p className="empty">Nothing here</p>;
  }
  return <List items={items} onClear={clear} />;
});
