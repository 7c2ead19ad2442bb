// Browsers obey the Clear-Site-Data header only over HTTPS.
localStorage.clear();
sessionStorage.clear();
