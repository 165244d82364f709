"""What SignKeys knows of one signer: the stored format, calibration and teaching."""
