#include <stdexcept>
namespace geometry {
template <typename Number> class Range {
 public:
  Range(Number low, Number high) : low_(low), high_(high) {}
  Number width() const { return high_ - low_; }
  Number operator()(Number value) const {
    if (value < low_ || value > high_) throw std::out_of_range("outside");
    return value - low_;
  }

 private:
  Number low_, high_;
};
}  // namespace geometry

int main() { return geometry::Range<int>(1, 9)(4); }
