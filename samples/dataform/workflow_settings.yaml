defaultProject: ferry-company
defaultDataset: ferries
defaultAssertionDataset: checks
defaultLocation: EU
vars:
  fewestPassengers: "1"
