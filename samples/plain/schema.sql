create table members (
    member_id integer primary key,
    name varchar not null,
    email varchar,
    joined_on date not null
);

create table books (
    book_id integer primary key,
    title varchar not null,
    author varchar not null,
    genre varchar,
    replacement_cost decimal(6, 2) not null
);

create table loans (
    loan_id bigint primary key,
    book_id integer not null references books (book_id),
    member_id integer not null references members (member_id),
    borrowed_on date not null,
    due_on date not null,
    returned_on date
);

create table fines (
    loan_id bigint not null,
    member_id integer not null,
    amount decimal(6, 2) not null
);
