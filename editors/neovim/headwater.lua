-- For Neovim 0.11 or later. Copy this into init.lua.
vim.lsp.config("headwater", {
  cmd = { "headwater", "lsp" },
  filetypes = { "sql", "yaml" },
  root_markers = { "dbt_project.yml", "workflow_settings.yaml", "dataform.json", "headwater.yml", ".git" },
  -- On Linux, Neovim watches files only if asked to.
  capabilities = { workspace = { didChangeWatchedFiles = { dynamicRegistration = true } } },
})
vim.lsp.enable("headwater")
