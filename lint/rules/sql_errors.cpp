// The pages for the findings of the parser and the binder. base/rules.h names them, for the layers that
// report them.

#include "lint/registry.h"

namespace headwater::lint {
namespace {

const Registration kSyntaxError({
    .rule = rules::kSyntaxError,
    .page = {Topic::kSql,
             "The text is not SQL of this dialect.",
             "The rest of the statement is still checked. Another dialect's syntax is named as such.",
             {"select id from orders wher status = 'paid'"},
             {"select id from orders where status = 'paid'"}},
});

const Registration kUnknownColumn({
    .rule = rules::kUnknownColumn,
    .page = {Topic::kSql,
             "No relation in scope has the column.",
             "It is only reported when all their columns are known.",
             {"select shiping from orders"},
             {"select shipping from orders"}},
});

const Registration kAmbiguousColumn({
    .rule = rules::kAmbiguousColumn,
    .page = {Topic::kSql,
             "Several relations in scope have the column.",
             "Qualify it.",
             {"select id from orders o join customers c on c.id = o.customer_id"},
             {"select o.id from orders o join customers c on c.id = o.customer_id"}},
});

const Registration kDuplicateColumn({
    .rule = rules::kDuplicateColumn,
    .page = {Topic::kSql,
             "A table or view would have two columns of one name.",
             "It is only reported where the engine refuses that.",
             {R"(# headwater.yml
dialect: postgres)",
              "create view v as select id, customer_id as id from orders"},
             {"create view v as select id, customer_id from orders"}},
});

const Registration kUnnamedColumn({
    .rule = rules::kUnnamedColumn,
    .page = {Topic::kSql,
             "A table or view would have a column with no name.",
             "It is only reported where the engine refuses that.",
             {R"(# headwater.yml
dialect: trino)",
              "create view v as select count(*) from orders"},
             {"create view v as select count(*) as total from orders"}},
});

const Registration kDuplicateAlias({
    .rule = rules::kDuplicateAlias,
    .page = {Topic::kSql,
             "Two CTEs, or two tables of one FROM, have the same name.",
             "Rename one.",
             {"with a as (select 1 as x), a as (select x + 1 as x from a) select x from a"},
             {"with a as (select 1 as x), b as (select x + 1 as x from a) select x from b"}},
});

const Registration kTypeMismatch({
    .rule = rules::kTypeMismatch,
    .page = {Topic::kSql,
             "No operator or overload takes these types.",
             "The dialect's implicit conversions are applied first, and an unknown type fits anywhere.",
             {"select id from orders where placed > shipping"},
             {"select id from orders where placed > '2024-01-31'"}},
});

const Registration kInvalidCast({
    .rule = rules::kInvalidCast,
    .page = {Topic::kSql,
             "The engine has no cast between these types.",
             "Use a function that converts.",
             {R"(# headwater.yml
dialect: postgres)",
              "select placed::int as day from orders"},
             {"select to_char(placed, 'YYYYMMDD')::int as day from orders"}},
});

const Registration kInvalidCall({
    .rule = rules::kInvalidCall,
    .page = {Topic::kSql,
             "A function is called in a way that it does not allow.",
             "It has the wrong number of arguments, or a clause that it does not take.",
             {"select upper(name, 1) as name from customers"},
             {"select upper(name) as name from customers"}},
});

const Registration kInvalidGrouping({
    .rule = rules::kInvalidGrouping,
    .page = {Topic::kSql,
             "A grouped query reads a column that it does not group by.",
             "Add it to GROUP BY, or aggregate it.",
             {"select status, count(*) as total from orders"},
             {"select status, count(*) as total from orders group by status"}},
});

const Registration kMisplacedAggregate({
    .rule = rules::kMisplacedAggregate,
    .page = {Topic::kSql,
             "An aggregate or window function stands where none may.",
             "WHERE, ON and GROUP BY come before aggregation, and aggregates do not nest.",
             {"select status from orders where count(*) > 1 group by status"},
             {"select status from orders group by status having count(*) > 1"}},
});

const Registration kColumnCount({
    .rule = rules::kColumnCount,
    .page = {Topic::kSql,
             "Two lists of columns differ in length.",
             "It covers set operations, INSERT, VALUES, column aliases and subqueries.",
             {"select id, name from customers union select id from orders"},
             {"select id from customers union select id from orders"}},
});

const Registration kInvalidQuery({
    .rule = rules::kInvalidQuery,
    .page = {Topic::kSql,
             "The query parses, but breaks another of the engine's rules.",
             "The message says which.",
             {"select id, sum(shipping) over w as running from orders"},
             {"select id, sum(shipping) over w as running from orders window w as (order by id)"}},
});

const Registration kUnknownFunction({
    .rule = rules::kUnknownFunction,
    .page = {Topic::kSql,
             "Neither the dialect nor the project has the function.",
             "It may be the warehouse's own. If so, list it under `functions` in `headwater.yml`.",
             {"select uper(name) as name from customers"},
             {"select upper(name) as name from customers"}},
});

const Registration kUnknownTable({
    .rule = rules::kUnknownTable,
    .page =
        {Topic::kSql,
         "Nothing in the project declares the table.",
         "It is taken to exist, with any columns. A project that declares no table gets no such warning. In "
         "a "
         "dbt model, a bare name is an error where it was meant for a CTE. That takes two of three signs: a "
         "CTE has a like name, nothing reads that CTE, and the model names other tables with `ref`.",
         {"select id from order_items"},
         {"select id from items"}},
});

}  // namespace
}  // namespace headwater::lint
