// The sorts and searches of a first course, on ints and on Comparables.
import java.util.*;

public class Sorts {
    static int seed = 1;
    static int[] numbers(int n) {
        int[] a = new int[n];
        for (int i = 0; i < n; i++) { seed = seed * 1103515245 + 12345; a[i] = (seed >>> 8) & 0xfffff; }
        return a;
    }

    static void swap(int[] a, int i, int j) { int t = a[i]; a[i] = a[j]; a[j] = t; }
    static int bubble(int n) {
        int[] a = numbers(n);
        for (int i = 0; i < a.length - 1; i++)
            for (int j = 0; j < a.length - 1 - i; j++)
                if (a[j] > a[j + 1]) { int t = a[j]; a[j] = a[j + 1]; a[j + 1] = t; }
        return a[n / 2];
    }

    static int insertionAndShell(int n) {
        int[] a = numbers(n), b = numbers(n * 15);
        for (int i = 1; i < n; i++) {
            int key = a[i], j = i - 1;
            while (j >= 0 && a[j] > key) { a[j + 1] = a[j]; j--; }
            a[j + 1] = key;
        }
        for (int gap = b.length / 2; gap > 0; gap /= 2)
            for (int i = gap; i < b.length; i++) for (int j = i; j >= gap && b[j - gap] > b[j]; j -= gap) swap(b, j, j - gap);
        return a[9] + b[9];
    }

    static void hoare(int[] a, int low, int high) {
        int i = low, j = high, pivot = a[(low + high) >>> 1];
        while (i <= j) {
            while (a[i] < pivot) i++;
            while (a[j] > pivot) j--;
            if (i <= j) swap(a, i++, j--);
        }
        if (low < j) hoare(a, low, j);
        if (i < high) lomuto(a, i, high);
    }

    static void lomuto(int[] a, int low, int high) {
        if (low >= high) return;
        int pivot = a[high], i = low - 1;
        for (int j = low; j < high; j++) if (a[j] <= pivot) swap(a, ++i, j);
        swap(a, i + 1, high);
        if (low < i) hoare(a, low, i);
        lomuto(a, i + 2, high);
    }

    static int quick(int n) { int[] a = numbers(n); hoare(a, 0, n - 1); return a[n / 2]; }
    static void mergeSort(int[] a, int[] spare, int from, int to) {
        if (to - from < 2) return;
        int middle = from + (to - from) / 2, i = from, j = middle, k = from;
        mergeSort(a, spare, from, middle);
        mergeSort(a, spare, middle, to);
        while (i < middle && j < to) spare[k++] = a[i] <= a[j] ? a[i++] : a[j++];
        while (i < middle) spare[k++] = a[i++];
        for (int m = from; m < k; m++) a[m] = spare[m];
    }

    static int merge(int n) { int[] a = numbers(n); mergeSort(a, new int[n], 0, n); return a[n / 2]; }
    static void sink(int[] a, int i, int size) {
        for (int child; (child = 2 * i + 1) < size; i = child) {
            if (child + 1 < size && a[child + 1] > a[child]) child++;
            if (a[i] >= a[child]) break;
            swap(a, i, child);
        }
    }

    static int heapAndSearch(int n) {
        int[] a = numbers(n);
        for (int i = n / 2 - 1; i >= 0; i--) sink(a, i, n);
        for (int end = n - 1; end > 0; end--) { swap(a, 0, end); sink(a, 0, end); }
        int hits = 0;
        for (int key : numbers(n))
            for (int low = 0, high = n - 1; low <= high; ) {
                int middle = (low + high) / 2;
                if (a[middle] == key) { hits++; break; } else if (a[middle] < key) low = middle + 1; else high = middle - 1;
            }
        return hits;
    }

    static <T extends Comparable<T>> T selection(T[] items) {
        for (int i = 0; i < items.length; i++) {
            int least = i;
            for (int j = i + 1; j < items.length; j++) if (items[j].compareTo(items[least]) < 0) least = j;
            T held = items[i]; items[i] = items[least]; items[least] = held;
        }
        return items[5];
    }

    static int selectionAndRadix(int n) {
        int[] a = numbers(n * 150);
        for (int shift = 0; shift < 24; shift += 8) {
            int[] counts = new int[257], sorted = new int[a.length];
            for (int value : a) counts[(value >> shift & 255) + 1]++;
            for (int i = 1; i < counts.length; i++) counts[i] += counts[i - 1];
            for (int value : a) sorted[counts[value >> shift & 255]++] = value;
            a = sorted;
        }
        return a[99] + selection(Arrays.stream(numbers(n)).boxed().toArray(Integer[]::new));
    }

    public static void main(String[] args) {
        System.out.println(bubble(1800));
        System.out.println(insertionAndShell(2500));
        System.out.println(quick(150000));
        System.out.println(merge(120000));
        System.out.println(heapAndSearch(70000));
        System.out.println(selectionAndRadix(1200));
    }
}
