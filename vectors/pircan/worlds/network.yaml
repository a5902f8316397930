# The fields whose values the driver replaces by placeholders, wherever they appear.
secrets:
  - access_token
  - agent_credential
  - claim_code
  - claim_url
  - client_secret
  - credential
  - d
  - k
  - password
  - private_key
  - private_key_pem
  - refresh_token
  - secret
  - set-cookie
  - signing_secret
