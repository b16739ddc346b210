class D
end
yield
      a ||= 0 if 0
