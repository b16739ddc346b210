class D
end
yield
      b ||= 0 if 1
