name: shelves
vars: {width: 60, depth: 30}
