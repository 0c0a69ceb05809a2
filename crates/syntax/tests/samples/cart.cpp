#include <vector>
using std::vector;

namespace shop {
// A cart.
template <typename T> class Cart {
 public:
  Cart() : rate_(20) {}
  ~Cart() {}
  bool operator==(const Cart &other) const { return true; }
  const T &first() const { return items_[0]; }
};

int Till::total(const vector<int> &prices) {
  auto net = [](int price) { return price / 2; };
  for (int price : prices) {
    if (price < 0) throw std::range_error("no price");
  }
  return 0;
}
}
