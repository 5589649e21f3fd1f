select port from ferries.ports where berths > 2
