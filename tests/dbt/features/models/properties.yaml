sources:
  - name: desk
    schema: "{{ target.schema }}"
    tables:
      - name: loans
        identifier: "{{ env_var('LIBRARY_LOANS', 'raw_loans') }}"
groups:
  - {name: staff, owner: {name: desk}}
models:
  - name: loans
    description: "{{ doc('loans') }}"
    config: &owned {group: staff}
    columns:
      - {name: id, data_type: integer}
  - name: members
    config:
      <<: *owned
      tags: [people]
    latest_version: 2
    versions: [{v: 1}, {v: 2}, {v: 3}]
snapshots:
  - name: loan_history
    relation: ref('loans')
    config: {unique_key: id, strategy: check, check_cols: all, hard_deletes: new_record}
exposures:
  - {name: notice_board, type: dashboard, owner: {name: desk}, depends_on: ["ref('per_genre')"]}
