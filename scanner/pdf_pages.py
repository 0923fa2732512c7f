from threading import Lock
PDFIUM = Lock()
