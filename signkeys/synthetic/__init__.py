"""The synthetic signer: strings handshapes into signing, as landmarks and as rendered video."""
