version: 2

sources:
  - name: raw
    description: The shop's database and its web analytics, copied every night.
    tables:
      - name: customers
        columns:
          - {name: id, data_type: integer}
          - {name: first_name, data_type: varchar}
          - {name: last_name, data_type: varchar}
          - {name: email, data_type: varchar, description: As the customer typed it.}
          - {name: country_code, data_type: varchar}
          - {name: created_at, data_type: timestamp}
      - name: products
        columns:
          - {name: id, data_type: integer}
          - {name: sku, data_type: varchar}
          - {name: name, data_type: varchar}
          - {name: category, data_type: varchar}
          - {name: price_cents, data_type: integer}
          - {name: cost_cents, data_type: integer}
          - {name: is_discontinued, data_type: boolean}
      - name: orders
        columns:
          - {name: id, data_type: integer}
          - {name: customer_id, data_type: integer}
          - {name: status, data_type: varchar}
          - {name: discount_rate, data_type: "decimal(3,2)"}
          - {name: ordered_at, data_type: timestamp}
          - {name: shipped_at, data_type: timestamp}
      - name: order_items
        columns:
          - {name: id, data_type: integer}
          - {name: order_id, data_type: integer}
          - {name: product_id, data_type: integer}
          - {name: quantity, data_type: smallint}
          - {name: unit_price_cents, data_type: integer, description: The price on the day of the order.}
      - name: payments
        columns:
          - {name: id, data_type: integer}
          - {name: order_id, data_type: integer}
          - {name: method, data_type: varchar}
          - {name: status, data_type: varchar}
          - {name: amount_cents, data_type: bigint}
          - {name: paid_at, data_type: timestamp}
      - name: page_views
        columns:
          - {name: id, data_type: bigint}
          - {name: visitor_id, data_type: varchar}
          - {name: customer_id, data_type: integer, description: Null until the visitor signs in.}
          - {name: url, data_type: varchar}
          - {name: referrer, data_type: varchar}
          - {name: viewed_at, data_type: timestamp}
