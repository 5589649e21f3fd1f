name: shop
vars:
  lowest_amount: 10
