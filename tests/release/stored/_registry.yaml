subgraphs:
  - id: shop
    path: shop
    entry: shop/_index.md
    match:
      git_remote: "git@example.com:acme/shop.git"
      repo_name: shop
      path_prefix: /srv/code/shop
