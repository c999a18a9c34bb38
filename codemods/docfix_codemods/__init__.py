"""The built-in codemods: each module or package here offers one `CODEMOD`."""
