actions:
  - view:
      filename: large_ports.sql
      dependencyTargets:
        - name: ports
