"""The application's side of the sensing tray. Its driver is in `hardware.tray`."""
