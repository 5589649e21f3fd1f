version: 2

models:
  - name: orders
    description: One row an order, with what it earned and how it was paid.
    columns:
      - name: order_id
        data_tests: [unique, not_null]
      - name: customer_id
        data_tests:
          - relationships:
              arguments:
                to: ref('customers')
                field: customer_id
      - name: status
        description: '{{ doc("order_status") }}'
      - name: revenue
        description: The value of the order's lines, after its discount.
      - name: margin
        description: Revenue less the cost of the goods.
  - name: customers
    description: One row a customer, whether or not they have ordered.
    columns:
      - name: customer_id
        data_tests: [unique, not_null]
      - name: lifetime_value
        description: Revenue from all orders that were neither cancelled nor returned.
      - name: segment
        data_tests:
          - accepted_values:
              arguments:
                values: [prospect, active, churned]
  - name: customers_anonymous
    description: Customers without their names and addresses.
  - name: product_performance
    description: Sales and margin of each product.
    columns:
      - name: product_id
        data_tests: [unique, not_null]
  - name: monthly_revenue
    description: Revenue against its target, by month and region.
    columns:
      - name: share_of_target
        description: 1 when the target was met exactly.
  - name: daily_traffic
    description: Visits to the site, by day.
    columns:
      - name: day
        data_tests: [unique, not_null]

exposures:
  - name: sales_dashboard
    type: dashboard
    owner:
      name: Finance
    depends_on:
      - ref('monthly_revenue')
      - ref('product_performance')
