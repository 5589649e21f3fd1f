-- Edits the shop as a user would, and prints what Neovim then holds, as JSON.
local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 10), "timed out waiting for " .. what)
end

local function errors()
  local found = {}
  for _, diagnostic in ipairs(vim.diagnostic.get(nil, { severity = vim.diagnostic.severity.ERROR })) do
    local name = vim.fs.basename(vim.api.nvim_buf_get_name(diagnostic.bufnr))
    table.insert(found, ("%s:%d:%d %s"):format(name, diagnostic.lnum + 1, diagnostic.col + 1, diagnostic.code))
  end
  table.sort(found)
  return found
end

local function visit(path, pattern)
  vim.cmd.edit(path)
  wait_for("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
  vim.fn.cursor(1, 1)
  vim.fn.search(pattern)
end

local seen = {}

visit("models/stg_orders.sql", "amount")
vim.cmd("normal! ciwamounts")
wait_for("errors", function() return #errors() == 2 end)
seen.errors = errors()
vim.cmd("silent undo")
wait_for("the errors to clear", function() return #errors() == 0 end)

visit("models/revenue.sql", "amount")
vim.lsp.buf.hover()
wait_for("the hover", function() return vim.b.lsp_floating_preview ~= nil end)
seen.hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, -1, true)

vim.lsp.buf.definition()
wait_for("the jump", function() return vim.fn.expand("%:t") == "stg_orders.sql" end)
seen.definition = vim.fn.getcurpos()[2]

vim.lsp.buf.rename("price")
wait_for("the rename", function() return vim.fn.search("price", "nw") > 0 end)
vim.cmd("silent wall")

io.stdout:write(vim.json.encode(seen))
