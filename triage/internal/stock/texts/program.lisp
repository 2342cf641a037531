(define (f x) (if (< x 2) "a" (cons x (quote (1 2.5 b)))))
(f 3) ; note
