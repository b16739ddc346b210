// A small library in the manner of a standard one, and a driver that misuses it.
#pragma GCC visibility push(default)
namespace lib {
typedef unsigned long size_type;

template <typename T, T Value> struct constant {
  static constexpr T value = Value;
  typedef constant type;
  constexpr operator T() const noexcept { return value; }
};
typedef constant<bool, true> yes;
typedef constant<bool, false> no;

template <typename T> struct plain { typedef T type; };
template <typename T> struct plain<const T> { typedef T type; };
template <typename T> struct plain<T &> { typedef typename plain<T>::type type; };
template <typename A, typename B> struct same : no {};
template <typename A> struct same<A, A> : yes {};
template <bool, typename T = void> struct only_if {};
template <typename T> struct only_if<true, T> { typedef T type; };

template <typename T> __attribute__((always_inline)) inline T &&give(T &value) noexcept {
  return static_cast<T &&>(value);
}
template <typename T> void exchange(T &left, T &right) {
  T held = give(left);
  left = give(right);
  right = give(held);
}
template <typename T> const T &larger(const T &a, const T &b) { return a < b ? b : a; }

namespace detail {
template <typename T> struct storage {
  typedef T *pointer;
  pointer first;
  pointer last;
  storage() : first(), last() {}
  size_type size() const { return last - first; }
  void swap(storage &other) {
    exchange(first, other.first);
    exchange(last, other.last);
  }
};

template <typename From, typename To> To copy_range(From first, From last, To out) {
  for (; first != last; ++first, ++out) {
    *out = *first;
  }
  return out;
}
} // namespace detail

template <typename T> class sequence : protected detail::storage<T> {
  typedef detail::storage<T> base;

public:
  typedef typename base::pointer iterator;
  typedef typename plain<T>::type value_type;
  using base::size;

  sequence() {}
  sequence(const sequence &other) { append(other.first, other.last); }
  ~sequence() { delete[] this->first; }
  iterator begin() { return this->first; }
  iterator end() { return this->last; }
  bool empty() const { return size() == 0; }
  value_type &operator[](size_type at) { return this->first[at]; }

  template <typename Iterator> void append(Iterator from, Iterator to) {
    size_type count = larger<size_type>(size() + (to - from), 4);
    iterator room = new T[count];
    iterator middle = detail::copy_range(this->first, this->last, room);
    delete[] this->first;
    this->first = room;
    this->last = detail::copy_range(from, to, middle);
  }
  void swap(sequence &other) { base::swap(other); }
};

template <typename T> bool operator==(sequence<T> &a, sequence<T> &b) {
  return a.size() == b.size();
}
} // namespace lib
#pragma GCC visibility pop

int total(lib::sequence<int> &numbers) {
  int sum = 0;
  for (int number : numbers) {
    sum += number;
  }
  return sum;
}

void collect(lib::sequence<long *> &slots, short **from, short **to) {
  if (slots.empty()) {
    slots.append(from, to);
  }
}
