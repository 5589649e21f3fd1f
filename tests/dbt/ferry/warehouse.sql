create schema booking;

create table booking.tickets (
    id integer, route_code varchar, deck varchar, fare_cents integer, sold_at timestamp
);

insert into booking.tickets values
    (1, 'N1', 'upper', 1250, timestamp '2025-03-01 08:00:00'),
    (2, 'N1', 'lower', 900, timestamp '2025-03-01 09:30:00'),
    (3, 'S2', 'lower', 2100, timestamp '2025-03-02 07:15:00');
